// The part of its browser build that we use. Its published types would bring in Node's.
declare module "papaparse/papaparse.min.js" {
  interface Config {
    delimiter: string;
    newline: string;
    step(row: { data: string[]; errors: { code: string }[] }, parser: { abort(): void }): void;
  }
  const Papa: { parse(text: string, config: Config): void };
  export default Papa;
}
