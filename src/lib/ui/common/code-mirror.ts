import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { Annotation, EditorState, type Extension } from '@codemirror/state';
import { EditorView, keymap, placeholder } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const LANGUAGES = {
  yaml: async () => (await import('@codemirror/lang-yaml')).yaml(),
  xml: async () => (await import('@codemirror/lang-xml')).xml({ autoCloseTags: false }),
  json: async () => (await import('@codemirror/lang-json')).json(),
  javascript: async () => (await import('@codemirror/lang-javascript')).javascriptLanguage,
  markdown: async () => (await import('@codemirror/lang-markdown')).markdownLanguage,
  text: async () => []
} satisfies Record<string, () => Promise<Extension>>;

export type CodeLanguage = keyof typeof LANGUAGES;

export interface CodeOptions {
  value: string;
  language: CodeLanguage;
  placeholder: string;
  readonly: boolean;
  /** Off inside a notebook, whose own history takes Undo. */
  ownHistory: boolean;
  extensions: Extension;
  onchange(value: string): void;
}

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.tagName, tags.heading, tags.function(tags.variableName)], color: 'var(--accent)' },
  { tag: [tags.propertyName, tags.definition(tags.propertyName), tags.link], color: 'var(--accent)' },
  { tag: [tags.string, tags.attributeValue], color: 'var(--good)' },
  { tag: [tags.number, tags.bool, tags.null, tags.attributeName], color: 'var(--warn)' },
  { tag: [tags.comment, tags.meta, tags.angleBracket], color: 'var(--muted)' },
  { tag: tags.strong, fontWeight: '600' }
]);

const theme = EditorView.theme({
  '&': { maxHeight: '420px' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { font: '12.5px/1.6 var(--mono)' },
  '.cm-content': { padding: '6px 0', minHeight: 'var(--code-height)', caretColor: 'var(--text)' },
  '.cm-line': { padding: '0 10px' },
  '.cm-placeholder': { color: 'var(--muted)' },
  '.cm-tooltip': { border: '1px solid var(--line)', borderRadius: '6px', background: 'var(--page)' }
});

/** The notebook's own shortcuts, which an editor lets pass. */
const RESERVED = ['Mod-Enter', 'Shift-Mod-k', 'Alt-ArrowUp', 'Alt-ArrowDown'];
const fromOutside = Annotation.define<true>();

export async function codeView(options: CodeOptions): Promise<EditorView> {
  const keys = defaultKeymap.filter(({ key }) => !RESERVED.includes(key ?? ''));
  return new EditorView({
    doc: options.value,
    extensions: [
      options.extensions,
      await LANGUAGES[options.language](),
      keymap.of([{ key: 'Shift-Enter', run: () => !options.ownHistory }, ...keys]),
      options.ownHistory ? [history(), keymap.of(historyKeymap)] : [],
      [theme, syntaxHighlighting(colours), bracketMatching(), indentOnInput(), EditorView.lineWrapping],
      options.placeholder ? placeholder(options.placeholder) : [],
      EditorState.readOnly.of(options.readonly),
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        if (docChanged && !transactions.some((each) => each.annotation(fromOutside)))
          options.onchange(state.doc.toString());
      })
    ]
  });
}

/** Shows a value that changed elsewhere, and reports no change for it. */
export function showCode(view: EditorView, value: string): void {
  const { doc, selection } = view.state;
  const insert = view.state.toText(value);
  if (doc.eq(insert)) return;
  view.dispatch({
    changes: { from: 0, to: doc.length, insert },
    selection: { anchor: Math.max(0, Math.min(insert.length, selection.main.head + insert.length - doc.length)) },
    annotations: fromOutside.of(true)
  });
}
