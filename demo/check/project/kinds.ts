// What a file is, by its name.

export const isCode = (path: string): boolean => /\.(py|ipynb)$/i.test(path);

export const isZip = (path: string): boolean => /\.zip$/i.test(path);

export const isLog = (path: string): boolean => /\.(txt|log|out|err)$/i.test(path);

/** Code, settings and the like, which the editor can show. */
export const isText = (path: string): boolean =>
  /\.(py[iw]?|ipynb|ya?ml|json|toml|cfg|ini|txt|md|csv|tsv)$|(^|\/)(\.gitignore|Pipfile)$/i.test(
    path,
  );
