import { decodeText, onWarning, Variant } from "destrier";
import type { GameAnswers } from "../protocol";
import { edit, pgn } from "./edit";
import { review } from "./review";

// The warnings that matter are collected where the text is read.
onWarning(() => {});

// This unpacks the module, before the time for the first question begins to run.
void new Variant();

export const answers: GameAnswers = { review, edit, pgn, decode: decodeText };
