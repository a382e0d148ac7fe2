import { checkProject } from "tensorspec/project";
import { marksFrom, marksIn, projectCases } from "../support/projects";

test.each(projectCases())("$title", async ({ files, entries, args }) => {
  const result = await checkProject(files, { entries, args });
  const marks = marksIn(files);
  expect(marksFrom(result, marks)).toEqual(marks);
  if (result.ok) {
    const isComplete = !marks.some((mark) => /note: (?!assumption)/.test(mark));
    expect(result.complete).toBe(isComplete);
  }
});
