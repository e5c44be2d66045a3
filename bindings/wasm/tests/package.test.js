// The packed package, installed in an empty folder. CARAVAN is the native program.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import { bench } from "../../../scripts/wasm_bench.js";

const source = `${import.meta.dirname}/..`;
const folder = mkdtempSync(`${tmpdir()}/caravan-`);
const run = (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8" });
after(() => rmSync(folder, { recursive: true }));
writeFileSync(`${folder}/package.json`, '{"type": "module"}');
run("npm", "install", "--offline", "--no-audit", run("npm", "pack", "--silent", source).trim());
const caravan = await import(`${folder}/node_modules/caravan-chess/dist/index.js`);
const { Analyser, Board, Variant } = caravan;
await caravan.init();

test("the README runs", () => {
  writeFileSync(`${folder}/example.js`, /```js\n(.*?)```/s.exec(readFileSync(`${source}/README.md`, "utf8"))[1]);
  assert.match(run("node", "example.js"), /bestMove: '.*\n16\n$/s);
});

test("it counts the native program's nodes", async () => {
  const native = run(process.env.CARAVAN, "bench", "--depth", "7");
  assert.equal((await bench(caravan, 7)).nodes, Number(/^(\d+) nodes/m.exec(native)[1]));
});

test("a mate is found, played and taken back", async () => {
  const board = Board.fromPgn("1. f3 e5 2. g4");
  const { bestMove, lines } = await new Analyser().analyse(board, { depth: 3 });
  assert.deepEqual([lines[0].mate, board.san(bestMove), board.turn], [1, "Qh4#", "black"]);
  board.push(bestMove);
  assert.equal(board.outcome().result, "0-1");
  assert.deepEqual([board.pop(), board.outcome(), board.history().length], ["d8h4", undefined, 3]);
});

test("progress can end a search", async () => {
  const [analyser, board] = [new Analyser(), new Board(Variant.named("jamal"))];
  const found = await analyser.analyse(board, { time: Infinity, onProgress: ({ depth }) => depth < 3 });
  assert.ok(found.depth >= 3 && board.legalMoves().includes(found.bestMove));
  await assert.rejects(analyser.analyse(board, { time: Infinity, onProgress: () => JSON.parse("{") }), SyntaxError);
});

test("bad input throws an error that names its kind", () => {
  const [chess, dice] = [Variant.named("chess"), new Board(Variant.named("oblong-dice"))];
  assert.throws(() => Variant.fromText("files=99"), { name: "VariantError" });
  assert.throws(() => new Board(chess, "8/8 w"), { name: "FenError" });
  assert.throws(() => chess.readPgn("1. e5"), { name: "PgnError" });
  assert.throws(() => new Board(chess).push("e5"), { name: "MoveError" });
  assert.throws(() => new Analyser({ network: new Uint8Array(9) }), { name: "NetworkError" });
  assert.throws(() => new Analyser().solve(new Board(chess)), { name: "EndingError" });
  assert.throws(() => (dice.roll = 257), { name: "RangeError" });
});
