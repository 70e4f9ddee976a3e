// CodeMirror, which is fetched when the reader first enters an answer's box.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Prec } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

// It takes the place of `box`, a textarea. Tab is left alone, so that it still moves on.
export function editorFor(box, onEdit, onCheck) {
  const check = () => (onCheck(), true);
  const view = new EditorView({
    doc: box.value,
    selection: { anchor: box.selectionStart, head: box.selectionEnd },
    extensions: [
      pythonLanguage,
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      syntaxHighlighting(classHighlighter),
      lineNumbers(),
      history(),
      Prec.high(keymap.of(["Shift-Enter", "Mod-Enter"].map((key) => ({ key, run: check })))),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      // Code that is copied from a web page often has these, and they look like spaces.
      EditorView.clipboardInputFilter.of((text) => text.replaceAll("\u00a0", " ")),
      EditorView.contentAttributes.of({ "aria-label": box.getAttribute("aria-label") }),
      EditorView.updateListener.of((update) => update.docChanged && onEdit()),
    ],
  });
  const hadFocus = document.activeElement === box;
  box.after(view.dom);
  if (hadFocus) view.focus(); // Before the box goes, or a phone would put its keyboard away.
  box.remove();
  return {
    get value() {
      return view.state.doc.toString();
    },
    set value(insert) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
    },
  };
}
