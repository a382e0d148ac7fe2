/** A notebook's JSON as Jupyter lays it out. A string stands for a code cell. */
export function notebookOf(...cells) {
  const code = (text) => ({ cell_type: "code", outputs: [], source: text.split(/(?<=\n)/) });
  const all = cells.map((cell) => (typeof cell === "string" ? code(cell) : cell));
  return `${JSON.stringify({ cells: all, metadata: {}, nbformat: 4 }, null, 1)}\n`;
}
