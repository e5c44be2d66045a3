// Builds the package in dist/. With --small it is the web board's, which is smaller and slower.

import { execFileSync, execSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { resolve } from "node:path";

const isSmall = process.argv.includes("--small");
const [triple, profile] = ["wasm32-unknown-unknown", isSmall ? "wasm-small" : "wasm"];
const target = resolve(process.env.CARGO_TARGET_DIR ?? `${import.meta.dirname}/../../target`);
process.env.CARGO_TARGET_DIR = target;
process.chdir(import.meta.dirname);
const cargo = (...args) => execFileSync("cargo", args, { stdio: "inherit" });

// The stack is that of a native search thread.
const flags = [
  "-Ctarget-feature=+simd128",
  `-Clink-arg=-zstack-size=${16 << 20}`,
  ...(isSmall ? ["--cfg=small_download"] : []),
];
process.env.CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS = flags.join(" ");
cargo("build", "--locked", "-p", "caravan-wasm", "--target", triple, "--profile", profile);

rmSync("dist", { recursive: true, force: true });
cargo(
  "run",
  "--locked",
  "-p",
  "caravan-wasm-glue",
  "--profile",
  "bindings",
  `${target}/${triple}/${profile}/caravan_wasm.wasm`,
);
execSync("npx tsc", { stdio: "inherit" });
cpSync("../../src/eval/network/trained", "dist/networks", { recursive: true });
cpSync("../../LICENSE", "dist/LICENSE");
