import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';

/** The npm packages that a built package's code and declarations import. */
export function importedPackages(folder: string): string[] {
  const names = readdirSync(join(folder, 'dist'))
    .flatMap((file) => ts.preProcessFile(readFileSync(join(folder, 'dist', file), 'utf8')).importedFiles)
    .filter(({ fileName }) => !/^(\.|node:)/.test(fileName))
    .map(({ fileName }) => fileName.split('/', fileName.startsWith('@') ? 2 : 1).join('/'));
  return [...new Set(names)].sort();
}

/** A built package's declarations without their comments, in an order that does not depend on its files. */
export function publicApi(folder: string): string {
  const text = readFileSync(join(folder, 'dist/index.d.mts'), 'utf8');
  const file = ts.createSourceFile('index.d.mts', text, ts.ScriptTarget.Latest);
  const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });
  const print = (node: ts.Node) => printer.printNode(ts.EmitHint.Unspecified, node, file);
  const exported = file.statements
    .filter(ts.isExportDeclaration)
    .flatMap(({ exportClause }) => exportClause.elements.map((element) => `  ${print(element)},`));
  const nameOf = (node) => (node.name ?? node.declarationList.declarations[0].name).text;
  const declarations = file.statements
    .filter((node) => !ts.isImportDeclaration(node) && !ts.isExportDeclaration(node))
    .sort((a, b) => nameOf(a).localeCompare(nameOf(b), 'en'));
  return `${[['export {', ...exported, '};'].join('\n'), ...declarations.map(print)].join('\n\n')}\n`;
}
