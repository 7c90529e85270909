import packed from "../../generated/games-packed.js";
import * as glue from "../../generated/games.js";
import { Runtime } from "../runtime.js";

export const games: Runtime<typeof glue> = new Runtime(glue, packed);
