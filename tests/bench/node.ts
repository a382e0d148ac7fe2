export { editor } from "./editor";
export * from "./model-files";
export * from "./node-only";
export * from "./portable";
export { llama, manyErrors, project } from "./projects";
export { scaling } from "./scaling";
