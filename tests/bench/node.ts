export * from "./model-files";
export * from "./node-only";
export * from "./portable";
export { manyErrors, project } from "./projects";
export { scaling } from "./scaling";
