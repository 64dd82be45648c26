// Loads the game, starts it, paces its frames, and says why if it stops.
import { makeKeyboard } from './keyboard.js';
import { makeScreen } from './screen.js';
import { openStorage } from './storage.js';
import { showTouchControls } from './touch.js';

// What a link may ask for, as in ?relay=example.org:7777&join=CODE. None of them names a file.
const LINK_FLAGS = ['join', 'name', 'password', 'relay', 'seed', 'watch'];
const ERRORS_SHOWN = 5;
const NOTICE_MS = 8000;

const byId = (id) => document.getElementById(id);
const canvas = byId('canvas');

function stop(message) {
  document.exitPointerLock?.();
  byId('cover').hidden = byId('again').hidden = false;
  byId('progress').hidden = true;
  byId('message').textContent = message;
  // The game's own listeners would take the keys from the button.
  addEventListener('keydown', (event) => event.stopImmediatePropagation(), true);
  byId('again').onclick = () => location.reload();
}

let noticeTimer;
function notify(message) {
  Object.assign(byId('notice'), { textContent: message, hidden: false });
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (byId('notice').hidden = true), NOTICE_MS);
}

async function request(file) {
  const response = await fetch(file).catch(() => null);
  if (!response?.ok)
    throw new Error(`${file} could not be loaded (${response?.status ?? 'no connection'}).`);
  return response;
}

// The bar counts bytes as they are once unpacked, which only game.json knows.
async function download(file) {
  const counter = new TransformStream({
    transform(part, next) {
      byId('progress').value += part.length;
      next.enqueue(part);
    },
  });
  return new Response((await request(file)).body.pipeThrough(counter)).arrayBuffer();
}

function linkFlags() {
  return [...new URLSearchParams(location.search)]
    .filter(([name]) => LINK_FLAGS.includes(name))
    .map(([name, value]) => (value ? `--${name}=${value}` : `--${name}`));
}

function checkBrowser() {
  const context = document.createElement('canvas').getContext('webgl2');
  if (!context || !window.WebAssembly)
    throw new Error(`This game needs ${context ? 'WebAssembly' : 'WebGL 2'}, which this browser ` +
      'lacks or has turned off. Try a newer browser, or turn on its graphics acceleration.');
  context.getExtension('WEBGL_lose_context')?.loseContext();
}

// What library.js gives the game. A hidden tab gets no frames, and its time is not counted.
function makePage(game, storage) {
  const events = [];
  let last = null;
  let context = 'good';

  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  canvas.addEventListener('webglcontextlost', (event) => {
    event.preventDefault(); // Or it would never come back.
    context = 'lost';
    events.push({ kind: 'blur' });
    notify('The browser has reset its graphics. The picture will be back in a moment.');
  });
  canvas.addEventListener('webglcontextrestored', () => {
    context = 'restored';
    byId('notice').hidden = true;
  });

  // A browser allows sound only once the player has done something.
  const followSound = () => game.SDL2?.audioContext?.[document.hidden ? 'suspend' : 'resume']();
  addEventListener('keydown', followSound, true);
  addEventListener('pointerup', followSound, true);
  document.addEventListener('visibilitychange', () => {
    if (document.hidden) events.push({ kind: 'blur' });
    last = null;
    followSound();
    storage.keep();
  });

  return {
    events,
    keyboard: makeKeyboard(byId('typing'), events),
    screen: makeScreen(canvas, events),
    takeContext() {
      const was = context;
      if (context === 'restored') context = 'good';
      return was;
    },
    wait(wake) {
      storage.keep();
      requestAnimationFrame((now) => {
        const seconds = (now - (last ?? now)) / 1000;
        last = now;
        byId('cover').hidden = true;
        wake(seconds);
      });
    },
  };
}

async function start() {
  const facts = await (await request('game.json')).json();
  document.title = byId('title').textContent = facts.title;
  checkBrowser();
  Object.assign(byId('progress'), { max: facts.bytes, value: 0 });
  const [wasmBinary, data, storage] = await Promise.all([
    download('game.wasm'),
    download('game.data'),
    openStorage(facts.name, notify),
  ]);

  const errors = [];
  const game = {
    canvas,
    wasmBinary,
    thisProgram: facts.name,
    arguments: [...facts.flags, ...linkFlags()],
    getPreloadedPackage: () => data,
    preRun: [() => storage.mount(game.FS, game.ENV)],
    printErr(line) {
      console.error(line);
      errors.push(line);
      errors.splice(0, errors.length - ERRORS_SHOWN);
    },
    onAbort: (cause) => stop(`The game has stopped: ${cause}`),
    onExit(status) {
      storage.keep();
      stop(status ? `The game has stopped.\n${errors.join('\n')}` : 'Thank you for playing.');
    },
  };
  game.page = makePage(game, storage);
  showTouchControls(byId('touch'), facts, game.page.events);
  addEventListener('error', (event) => {
    if (event.error?.name !== 'ExitStatus') stop(`The game has stopped: ${event.message}`);
  });
  await window.startGame(game);
  // Emscripten takes no notice of what main() returns once it has been suspended.
  if (game.Asyncify.currData) game.Asyncify.whenDone().then(game.onExit, reportError);
}

start().catch((error) => stop(error.message));
