import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const read = (name) => readFileSync(new URL(`../../${name}`, import.meta.url), "utf8");
const camel = (name) => name.replaceAll(/_(.)/g, (_, letter) => letter.toUpperCase());

/** What the manual's table "Beside Python" lists as absent or as named otherwise. */
const OTHERWISE = /Error|Warning|\.(png|to_numpy)$/;

test("each name of the Python package is there in camel case", () => {
  const ours = new Set(
    read("api/javascript.txt")
      .replaceAll(/\.(?:static |get |set |readonly )+/g, ".")
      .match(/^\w+(\.\w+)?/gm),
  );
  const bases = { Game: "BasePosition", Position: "BasePosition", GameTree: "Node" };
  Object.assign(bases, { Navigator: "BaseNavigator", Planner: "BaseNavigator" });
  const theirs = new Set(read("api/python.txt").match(/^[A-Za-z]\w*(\.\w+)?/gm));
  const has = (name) => ours.has(name) || ours.has(name.replace(/^\w+/, (owner) => bases[owner]));
  const missing = [...theirs].filter(
    (it) => !/\._/.test(it) && !OTHERWISE.test(it) && !has(camel(it)),
  );
  assert.ok(theirs.size > 200);
  // Each kind of navigator has its own form of board.
  assert.deepEqual(missing, ["BaseNavigator.board"]);
});

test("the package has the library's version", () => {
  const version = read("Cargo.toml").match(/^version = "(.*)"/m)[1];
  assert.equal(JSON.parse(read("js/package.json")).version, version);
});
