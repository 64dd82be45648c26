// Pointer lock and fullscreen. A browser grants them only just after a key or a click, so what the
// game wants is asked for at once, and again at each of those until it is granted.

export function makeScreen(canvas, events) {
  let captured = false;
  let full = false;

  function ask() {
    if (captured && !document.pointerLockElement) canvas.requestPointerLock?.()?.catch(() => {});
    // The whole page, so that the touch controls come too.
    if (full && !document.fullscreenElement) document.documentElement.requestFullscreen().catch(() => {});
  }

  addEventListener('keydown', (event) => event.key !== 'Escape' && ask(), true);
  addEventListener('pointerup', ask, true);
  document.addEventListener('fullscreenchange', () => (full = !!document.fullscreenElement));
  // The browser keeps the Esc that frees the pointer, so the game hears of it as a lost focus.
  document.addEventListener('pointerlockchange', () => {
    if (captured && !document.pointerLockElement) events.push({ kind: 'blur' });
    if (!captured && document.pointerLockElement) document.exitPointerLock();
  });

  return {
    capture(wanted) {
      if (wanted === captured) return;
      captured = wanted;
      if (captured) ask();
      else document.exitPointerLock?.();
    },
    isFull: () => full,
    setFull(wanted) {
      if (wanted && !document.fullscreenEnabled) return false;
      full = wanted;
      if (full) ask();
      else if (document.fullscreenElement) document.exitFullscreen();
      return true;
    },
  };
}
