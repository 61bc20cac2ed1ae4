import { parse, tokTypes, type AnyNode, type Token } from 'acorn';

/** The sandbox's global that takes a promise, gives it back, and remembers if it fails with nothing to handle that. */
const WATCH = '__watch';
const HEAD = '(async function () {';
const ARGUMENTS = '...__arguments';

type Edit = [at: number, removed: number, text: string];

/**
 * Passes the promise of each async function in a script's code to the watcher, leaving every line where it was.
 * QuickJS makes those promises out of any script's sight, and its own report of unhandled ones is not exposed.
 */
export function watchAsync(code: string): string {
  if (!code.includes('async')) return code;
  const source = `${HEAD}${code}\n})`;
  const tokens: Token[] = [];
  let tree: AnyNode;
  try {
    tree = parse(source, { ecmaVersion: 'latest', onToken: tokens });
  } catch {
    // QuickJS words the mistake.
    return code;
  }
  const words = tokens.filter(({ start, end }) => source.slice(start, end) === 'async');
  const [opening, closing] = [tokTypes.parenL, tokTypes.parenR].map((type) =>
    tokens.filter((each) => each.type === type)
  );

  const edits: Edit[] = [];
  const visit = (node: AnyNode, parent?: AnyNode): void => {
    const watched = 'async' in node && node.async && !node.generator && node.start >= HEAD.length;
    if (watched && node.type === 'ArrowFunctionExpression')
      edits.push([node.start, 0, `(${ARGUMENTS}) => { return ${WATCH}((`]);
    else if (watched) {
      const isMethod = parent && 'key' in parent && source[node.start] === '(';
      const word = isMethod ? words.findLast(({ end }) => end <= parent.key.start)!.start : node.start;
      // An arrow inside the function has the same `this`, `arguments` and `super`.
      edits.push(
        [word, 'async'.length, ''],
        [opening.find(({ start }) => start >= node.start)!.start, 0, `(${ARGUMENTS}) { return ${WATCH}((async `],
        [closing.findLast(({ end }) => end <= node.body.start)!.end, 0, ' =>']
      );
    }
    for (const child of Object.values(node).flat()) if (typeof child?.type === 'string') visit(child, node);
    if (watched) edits.push([node.end, 0, `)(${ARGUMENTS})); }`]);
  };
  visit(tree);

  let [text, from] = ['', HEAD.length];
  for (const [at, removed, inserted] of edits.sort((a, b) => a[0] - b[0])) {
    text += source.slice(from, at) + inserted;
    from = at + removed;
  }
  return text + source.slice(from, HEAD.length + code.length);
}
