/** Runs the package away from the page. Each half is fetched when a question first needs it. */

import type { Answers, Reply, Request } from "./protocol";

const ABOUT_GAMES = new Set<keyof Answers>(["review", "edit", "pgn", "decode"]);

async function reply({ kind, details }: Request): Promise<Reply> {
  try {
    const { answers }: { answers: Partial<Answers> } = await (ABOUT_GAMES.has(kind)
      ? import("./answers/games")
      : import("./answers/boards"));
    self.postMessage("started" satisfies Reply);
    return { answer: answers[kind]!(details as never) };
  } catch (error) {
    const isRefusal = error instanceof Error && error.name === "DestrierError";
    return isRefusal ? { refusal: error.message } : { crash: String(error) };
  }
}

self.addEventListener("message", async ({ data }: MessageEvent<Request>) => {
  self.postMessage(await reply(data));
});
