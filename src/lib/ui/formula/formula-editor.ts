import {
  acceptCompletion,
  autocompletion,
  startCompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult
} from '@codemirror/autocomplete';
import { syntaxTree } from '@codemirror/language';
import { Prec, StateEffect, StateField, type Extension } from '@codemirror/state';
import { Decoration, EditorView, keymap, type DecorationSet } from '@codemirror/view';
import type { FormulaPlace } from '$lib/formula/place';
import type { Wording } from '$lib/messages/message';
import type { Vocabulary } from '$lib/worker/formulas';
import { words } from '../preferences.svelte';
import { CARET, quotedSuggestions, suggestions } from './suggestions';

export interface FormulaContext {
  place(): FormulaPlace;
  vocabulary(): Promise<Vocabulary>;
  multiline(): boolean;
}

const WORD = /[\p{L}_][\p{L}\d_]*/u;
const OPEN_QUOTE = /(\w+)\(\s*(["'])([^"']*)$/;
const KEYWORDS = ['true', 'false', 'null', 'var', 'if', 'else', 'return'];
/** The row's own names come before the functions. */
const BOOSTS: Record<string, number | undefined> = { fields: 3, attributes: 2, parameters: 2, library: 1 };

/** What turns a code editor into one for formulas. */
export function formulaExtensions(context: FormulaContext): Extension {
  const enter = ({ state, dom }: EditorView): boolean => {
    if (context.multiline() || /[\n{]/.test(state.doc.toString())) return false;
    dom.closest<HTMLFormElement>('dialog form')?.requestSubmit();
    return true;
  };
  return [
    autocompletion({ override: [(at) => complete(at, context)], icons: false }),
    Prec.high(
      keymap.of([
        { key: 'Tab', run: acceptCompletion },
        { key: 'Enter', run: enter }
      ])
    ),
    EditorView.inputHandler.of(overClosing),
    [typedByKey, underlined, theme]
  ];
}

/** Puts text in place of a range, by default the selection. What was selected becomes a function's first argument. */
export function insert(
  view: EditorView,
  text: string,
  range: { from: number; to: number } = view.state.selection.main
): void {
  const { from, to, empty } = view.state.selection.main;
  const [before, after = ''] = text.split(CARET);
  const wrapped = !empty && after === ')' ? view.state.sliceDoc(from, to) : '';
  view.dispatch({
    changes: { from: range.from, to: range.to, insert: before + wrapped + after },
    selection: { anchor: range.from + before.length + wrapped.length },
    userEvent: 'input.complete'
  });
  view.focus();
  if (after.startsWith('"')) startCompletion(view);
}

/** A completion brings its closing bracket, so typing that bracket moves past it. */
function overClosing(view: EditorView, from: number, to: number, text: string): boolean {
  const source = view.state.doc.toString();
  const closed = source.split(')').length >= source.split('(').length;
  if (text !== ')' || from !== to || source[from] !== ')' || !closed) return false;
  view.dispatch({ selection: { anchor: from + 1 } });
  return true;
}

/** A mistake at the very end is shown on the last character. */
export function underline(view: EditorView, range?: [number, number]): void {
  const { length } = view.state.doc;
  const marks =
    range && length > 0
      ? [mistake.range(Math.min(range[0], length - 1), Math.min(Math.max(range[1], range[0] + 1), length))]
      : [];
  if (marks.length + view.state.field(underlined).size > 0)
    view.dispatch({ effects: setUnderline.of(Decoration.set(marks)) });
}

async function complete(at: CompletionContext, context: FormulaContext): Promise<CompletionResult | null> {
  const { state, pos, explicit } = at;
  if (!explicit && !state.field(typedByKey)) return null;
  const worded = (wording?: Wording): string | undefined => (wording === undefined ? undefined : words(wording));
  const line = state.doc.lineAt(pos);
  const quoted = OPEN_QUOTE.exec(state.sliceDoc(line.from, pos));
  if (quoted) {
    const [, call, quote, typed] = quoted;
    const options = quotedSuggestions(call, context.place(), await context.vocabulary()).map(
      ({ label, detail }): Completion => ({
        label,
        detail: worded(detail),
        apply: (view, _, from, to) => finishQuoted(view, { call, quote, label }, from, to)
      })
    );
    return { from: pos - typed.length, options, validFor: /^[^"']*$/ };
  }
  const word = at.matchBefore(WORD);
  if ((!word && !explicit) || /String|Comment/.test(syntaxTree(state).resolveInner(pos, -1).name)) return null;
  const options = suggestions(context.place(), await context.vocabulary()).map((each): Completion => ({
    label: each.label,
    detail: worded(each.detail),
    info: worded(each.help),
    boost: BOOSTS[each.section],
    apply: (view, _, from, to) => insert(view, each.insert, { from, to })
  }));
  return {
    from: word?.from ?? pos,
    options: [...options, ...KEYWORDS.map((label) => ({ label, boost: -1 }))],
    validFor: /^[\p{L}\d_]+$/u
  };
}

/** Closes the quotes, and then the call or else its first argument. */
function finishQuoted(
  view: EditorView,
  { call, quote, label }: Record<'call' | 'quote' | 'label', string>,
  from: number,
  to: number
): void {
  const [rest = '', closing] = /^[^"'\n]*["'](\))?/.exec(view.state.sliceDoc(to)) ?? [];
  const name = (quote === '"' ? JSON.stringify(label).slice(1, -1) : label.replace(/['\\]/g, '\\$&')) + quote;
  const ending = ['attr', 'etlValue', 'formula'].includes(call) ? ')' : `, ${CARET})`;
  // Text that goes on past another call's opening belongs to that call.
  const own = rest.includes('(') ? '' : rest;
  insert(view, own && !closing ? name : name + ending, { from, to: to + own.length });
}

/** Pasted text opens no list of completions. */
const typedByKey = StateField.define<boolean>({
  create: () => false,
  update(typed, { docChanged, changes }) {
    changes.iterChanges((_from, _to, from, to) => (typed = to - from <= 1));
    return docChanged ? typed && changes.newLength > 0 : typed;
  }
});

const mistake = Decoration.mark({ class: 'cm-mistake' });
const setUnderline = StateEffect.define<DecorationSet>();
const underlined = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { effects, changes }) => effects.find((each) => each.is(setUnderline))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field)
});

const theme = EditorView.theme({
  '.cm-mistake': {
    textDecoration: 'underline wavy var(--bad)',
    textUnderlineOffset: '3px',
    textDecorationSkipInk: 'none'
  },
  '.cm-tooltip': { boxShadow: '0 10px 30px #0003' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': { maxHeight: '14em', padding: '3px', font: '12.5px/1.6 var(--mono)' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '3px 8px', borderRadius: '4px' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]': {
    background: 'var(--accent-soft)',
    color: 'var(--text)'
  },
  '.cm-completionMatchedText': { color: 'var(--accent)', fontWeight: '600', textDecoration: 'none' },
  '.cm-completionDetail': { color: 'var(--muted)', fontStyle: 'normal' },
  '.cm-tooltip.cm-completionInfo': { maxWidth: '260px', padding: '6px 10px', fontSize: '12.5px' }
});
