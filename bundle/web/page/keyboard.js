// What SDL does not get from a browser's keyboard: the marks on its keys, pasted text, and the text
// of input methods and on-screen keyboards. Those come through a field that is not seen.

const KEY_NAMES = {
  Minus: 'minus', Equal: 'equals', BracketLeft: 'left_bracket', BracketRight: 'right_bracket',
  Backslash: 'backslash', Semicolon: 'semicolon', Quote: 'apostrophe', Backquote: 'grave',
  Comma: 'comma', Period: 'period', Slash: 'slash', IntlBackslash: 'angle_bracket',
};

// An on-screen keyboard reports Backspace only if the field has something to delete.
const FILLER = ' ';

async function readMarks(events) {
  for (const [code, mark] of await navigator.keyboard.getLayoutMap()) {
    const name = KEY_NAMES[code] ?? code.match(/^(?:Key|Digit)(.)$/)?.[1].toLowerCase();
    if (name) events.push({ kind: 'mark', text: `${name} ${mark.replace(/[a-z]/, (c) => c.toUpperCase())}` });
  }
}

export function makeKeyboard(field, events) {
  let typing = false;
  const send = (kind, text, value) => events.push({ kind, text, value });
  const tap = (source) => [1, 0].forEach((value) => send('source', source, value));

  // Where the browser will not say, keys keep their US names.
  readMarks(events).catch(() => {});

  // These go to the field. SDL would take them as keys, and cancel them.
  addEventListener('keydown', (event) => {
    const pastes = ((event.ctrlKey || event.metaKey) && (event.key === 'v' || event.code === 'KeyV')) ||
      (event.shiftKey && event.key === 'Insert');
    if (!typing || !(pastes || event.isComposing || event.key === 'Process' || !event.code)) return;
    event.stopImmediatePropagation();
    if (event.key === 'Enter' && !event.isComposing) tap('enter');
  }, true);

  field.addEventListener('compositionupdate', (event) => send('composing', event.data));
  field.addEventListener('compositionend', (event) => {
    send('composing', '');
    send('text', event.data);
    field.value = FILLER;
  });
  field.addEventListener('input', (event) => {
    if (event.isComposing) return;
    if (event.inputType === 'deleteContentBackward') tap('backspace');
    else if (field.value.length > FILLER.length) send('text', field.value.slice(FILLER.length));
    field.value = FILLER;
  });

  // A phone opens its keyboard only while a finger is being lifted.
  addEventListener('pointerup', () => typing && field.focus({ preventScroll: true }), true);

  return {
    type(wanted, x, y) {
      if (wanted === typing) return;
      typing = wanted;
      Object.assign(field.style, { left: `${100 * x}%`, top: `${100 * y}%` });
      field.value = FILLER;
      if (typing) field.focus({ preventScroll: true });
      else field.blur();
    },
  };
}
