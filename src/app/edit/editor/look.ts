import { markdownLanguage } from '@codemirror/lang-markdown';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import type { Extension, Text } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const MOST_FRONTMATTER_LINES = 200;

const theme = EditorView.theme({
  '&': { height: '100%', fontSize: '12px' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--mono)', fontVariantLigatures: 'none', lineHeight: '1.65' },
  '.cm-content': { padding: '8px 0 40px', caretColor: 'var(--ink)' },
  '.cm-line': { padding: '0 16px 0 8px' },
  '.cm-gutters': { border: 'none', background: 'none', color: 'var(--ink-faint)', fontSize: '11px' },
  '.cm-lineNumbers .cm-gutterElement': { minWidth: '40px', padding: '0 6px', lineHeight: '19.8px' },
  '.cm-activeLine, .cm-activeLineGutter': { background: 'none' },
  '&.cm-focused .cm-activeLine, &.cm-focused .cm-activeLineGutter': { background: 'var(--hover)' },
  '.cm-frontmatter': { boxShadow: 'inset 2px 0 var(--line-strong)' },
  '.cm-frontmatter, .cm-frontmatter span': { color: 'var(--ink-soft)', fontWeight: '400' },
  '.cm-specialChar': { color: 'var(--bad)' },
  '.cm-placeholder': { color: 'var(--ink-faint)' },
  '.cm-searchMatch': { background: 'var(--warn-wash)', outline: '1px solid var(--line-strong)' },
  '.cm-searchMatch.cm-searchMatch-selected': { background: 'var(--warn-wash)', outline: '1px solid var(--warn)' },
  '.cm-panels.cm-panels-top': { borderBottom: '1px solid var(--line)', background: 'var(--page)', color: 'inherit' },
  '.cm-panel.cm-search': {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 1fr) auto auto',
    gap: '4px',
    padding: '8px 36px 8px var(--gutter)',
  },
  '.cm-panel.cm-search :is(input, button):not([name=close])': { margin: '0' },
  '.cm-panel.cm-search :is(label, br, [name=select])': { display: 'none' },
  '.cm-button': { textAlign: 'center' },
  '.cm-button::first-letter': { textTransform: 'uppercase' },
  '.cm-panel.cm-search [name=close]': { top: '8px', right: '12px', fontSize: '16px' },
  '.cm-panel .cm-button, .cm-panel .cm-textfield': {
    minHeight: '26px',
    border: '1px solid var(--line-strong)',
    borderRadius: 'var(--radius)',
    background: 'var(--surface)',
    fontSize: '12px',
  },
});

const highlighting = HighlightStyle.define([
  { tag: [tags.heading, tags.strong], fontWeight: '700' },
  { tag: tags.emphasis, fontStyle: 'italic' },
  { tag: [tags.link, tags.url], color: 'var(--accent)' },
  { tag: tags.monospace, color: 'var(--good)' },
  { tag: [tags.comment, tags.processingInstruction, tags.contentSeparator], color: 'var(--ink-faint)' },
]);

/** Markdown has no frontmatter, and would take it for a heading. */
function frontmatterLines(doc: Text): DecorationSet {
  const lines = [...doc.iterLines(1, Math.min(doc.lines, MOST_FRONTMATTER_LINES) + 1)];
  const count = lines[0]?.trimEnd() === '---' ? lines.findIndex((line, at) => at > 0 && line.includes('---')) + 1 : 0;
  const mark = Decoration.line({ class: 'cm-frontmatter' });
  return Decoration.set(lines.slice(0, count).map((_, index) => mark.range(doc.line(index + 1).from)));
}

export function lookFor(path: string): Extension {
  const markdown = [markdownLanguage, EditorView.decorations.compute(['doc'], ({ doc }) => frontmatterLines(doc))];
  return [theme, syntaxHighlighting(highlighting), /\.(md[cx]?|markdown)$/i.test(path) ? markdown : []];
}
