// One file in CodeMirror.
import { cpp } from '@codemirror/lang-cpp';
import { syntaxHighlighting } from '@codemirror/language';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { unifiedMergeView } from '@codemirror/merge';
import { Annotation, EditorState, Prec } from '@codemirror/state';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { basicSetup } from 'codemirror';

const fromElsewhere = Annotation.define();

/** @param {string} label */
const look = (label) => [
  cpp(),
  syntaxHighlighting(classHighlighter),
  EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
  EditorView.darkTheme.of(!document.documentElement.matches('.light, .rust')),
];

export class Editor {
  /**
   * @param {string} name
   * @param {string} doc
   * @param {{ onEdit: (text: string) => void, onSubmit: () => void }} events
   */
  constructor(name, doc, { onEdit, onSubmit }) {
    this.name = name;
    this.view = new EditorView({
      doc,
      extensions: [
        Prec.high(keymap.of([{ key: 'Mod-Enter', run: () => (onSubmit(), true) }])),
        basicSetup,
        lintGutter(),
        look(name),
        EditorView.updateListener.of(({ docChanged, transactions }) => {
          if (docChanged && !transactions[0].annotation(fromElsewhere)) onEdit(this.text);
        }),
      ],
    });
  }

  get text() {
    return this.view.state.doc.toString();
  }

  set text(insert) {
    if (insert === this.text) return;
    const changes = { from: 0, to: this.view.state.doc.length, insert };
    this.view.dispatch(
      { changes, annotations: fromElsewhere.of(true) },
      setDiagnostics(this.view.state, []),
    );
  }

  /**
   * Marks the lines that begin such messages as "chapters/05-halo/halo.cu:7:3: error: ...".
   * @param {string} messages
   */
  mark(messages) {
    const { doc } = this.view.state;
    const places = [
      ...messages.matchAll(/^\s*(?:\S*\/)?([^/\n:]+):(\d+):(?:\d+:)? (?!note:)(.+)/gm),
    ];
    const marks = places
      .filter(
        ([, name, line]) => name === this.name && Number(line) >= 1 && Number(line) <= doc.lines,
      )
      .slice(0, 100)
      .map(([, , line, message]) => {
        const { from, to, text } = doc.line(Number(line));
        const severity = /** @type {'warning' | 'error'} */ (
          message.startsWith('warning') ? 'warning' : 'error'
        );
        return { from: from + text.search(/\S|$/), to, severity, message };
      });
    this.view.dispatch(setDiagnostics(this.view.state, marks));
    if (marks.length > 0) this.view.dom.closest('details')?.toggleAttribute('open', true);
  }
}

/**
 * The solution, with what it takes out of the learner's file and what it puts in.
 * @param {string} name
 * @param {string} original
 * @param {string} doc
 */
export const comparison = (name, original, doc) =>
  new EditorView({
    doc,
    extensions: [
      look(`${name}, compared with the solution`),
      lineNumbers(),
      EditorState.readOnly.of(true),
      unifiedMergeView({ original, mergeControls: false, collapseUnchanged: {} }),
    ],
  }).dom;
