/** Runs the library away from the page. The first message is the compiled module. */

import init, { Session } from "../generated/destrier_web.js";
import type { Reply } from "./protocol";

let session: Promise<Session> | undefined;

async function answer(question: string): Promise<Reply> {
  try {
    return { answer: JSON.parse((await session!).answer(question)) };
  } catch (error) {
    // The library refuses with text. Anything else, such as running out of memory, is fatal to it.
    return typeof error === "string" ? { refusal: error } : { crash: String(error) };
  }
}

self.addEventListener("message", async ({ data }: MessageEvent<WebAssembly.Module | string>) => {
  if (typeof data === "string") self.postMessage(await answer(data));
  else session = init({ module_or_path: data }).then(() => new Session());
});
