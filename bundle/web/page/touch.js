// A stick and buttons over the game. They show at the first touch, and go at the first key.

// The share of the stick's radius at which it reads 1.
const FULL_REACH = 0.7;

// Calls `follow` with each event of the finger that holds the control, and with null as it lets go.
function addControl(parent, follow) {
  const control = parent.appendChild(document.createElement('div'));
  control.className = 'control';
  let finger = null;
  control.onpointerdown = (event) => {
    if (finger !== null) return;
    finger = event.pointerId;
    control.setPointerCapture(finger);
    control.classList.add('held');
    follow(event);
  };
  control.onpointermove = (event) => event.pointerId === finger && follow(event);
  control.onlostpointercapture = control.onpointerup = control.onpointercancel = (event) => {
    if (event.pointerId !== finger) return;
    finger = null;
    control.classList.remove('held');
    follow(null);
  };
  // Or a long press would open a menu, and a tap would be a click too.
  control.ontouchstart = control.oncontextmenu = (event) => event.preventDefault();
  return control;
}

function addStick(parent, stick, send) {
  const knob = document.createElement('div');
  const base = addControl(parent, (event) => {
    const box = base.getBoundingClientRect();
    const reach = (box.width / 2) * FULL_REACH;
    const x = event ? (event.clientX - box.left - box.width / 2) / reach : 0;
    const y = event ? (event.clientY - box.top - box.height / 2) / reach : 0;
    const length = Math.max(1, Math.hypot(x, y));
    knob.style.transform = `translate(${(x / length) * reach}px, ${(y / length) * reach}px)`;
    send(`${stick}_x`, x / length);
    send(`${stick}_y`, -y / length);
  });
  base.id = 'stick';
  base.append(knob);
}

export function showTouchControls(layer, { stick, buttons }, events) {
  const send = (text, value) => events.push({ kind: 'source', text, value });
  if (stick) addStick(layer, stick, send);
  const row = layer.appendChild(document.createElement('div'));
  row.id = 'buttons';
  for (const [label, source] of buttons)
    addControl(row, (event) => event?.type !== 'pointermove' && send(source, event ? 1 : 0)).textContent = label;

  layer.hidden = !matchMedia('(pointer: coarse)').matches;
  addEventListener('pointerdown', (event) => event.pointerType === 'touch' && (layer.hidden = false), true);
  addEventListener('keydown', (event) => event.code && (layer.hidden = true), true);
}
