export * from "./node-only";
export * from "./portable";
export { scaling } from "./scaling";
