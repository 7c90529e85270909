/** Runs the package away from the page. Each half is fetched when a question first needs it. */

import type { Answers, GameAnswers, Reply, Request } from "./protocol";

/** The type makes the compiler ask for each new question here. */
const ABOUT_GAMES: Record<keyof GameAnswers, true> = {
  review: true,
  edit: true,
  pgn: true,
  decode: true,
};

async function reply({ kind, details }: Request): Promise<Reply> {
  try {
    const { answers }: { answers: Partial<Answers> } = await (kind in ABOUT_GAMES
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
