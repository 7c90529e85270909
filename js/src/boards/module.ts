import packed from "../../generated/boards-packed.js";
import * as glue from "../../generated/boards.js";
import { Runtime } from "../runtime.js";

export const boards: Runtime<typeof glue> = new Runtime(glue, packed);
