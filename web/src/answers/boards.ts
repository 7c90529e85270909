import { color } from "destrier";
import type { BoardAnswers } from "../protocol";
import { deal, judge } from "./drill";
import { count, explore } from "./explore";

// This unpacks the module, before the time for the first question begins to run.
color("a1");

export const answers: BoardAnswers = { explore, count, deal, judge };
