// What notebook 6 calls `own`.
export * from "./checks.ts";
export * from "./columns.ts";
export * from "./judging.ts";
