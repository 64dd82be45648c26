// Plays the bundles in ./squash, ./quest and ./fresh as their players would. The page's title says
// what a game is doing. $INSTALLED is the folder of the native programs.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { after, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Browser, until } from './chromium.mjs';

const [WIDTH, HEIGHT] = [320, 180]; // Small, since the processor draws.

function start(program, flags, env = {}) {
  const child = spawn(program, flags, { env: { ...process.env, ...env } });
  child.said = '';
  child.ended = once(child, 'close');
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (child.said += text));
  child.says = (pattern) => until(`${program} to say ${pattern}`, () => child.said.match(pattern));
  return child;
}

// A plain server, which sets no special headers.
const server = start('python3', ['-u', '-m', 'http.server', '--bind', '127.0.0.1', '0']);
after(() => server.kill());
const [site] = await server.says(/http:\/\/127[.\d:]+/);

// Lets a test reach the running game's module, and start it with more flags.
function watchGame(flags) {
  const parse = Response.prototype.json;
  Response.prototype.json = async function () {
    return { ...(await parse.call(this)), flags };
  };
  let start;
  Object.defineProperty(window, 'startGame', {
    set: (given) => (start = given),
    get: () => (game) => start((window.game = game)),
  });
}

// A test with a browser of its own, whose page must complain of nothing.
function inBrowser(name, play, { flags = [], browserFlags = [] } = {}) {
  test(name, async () => {
    const browser = new Browser(...browserFlags);
    try {
      const tab = await browser.newTab();
      await tab.resize(WIDTH, HEIGHT);
      await tab.prepare(watchGame, flags);
      await play(tab, browser);
      assert.deepEqual(tab.complaints, []);
    } finally {
      await browser.close();
    }
  });
}

async function openSquash(tab) {
  await tab.go(`${site}/squash/?seed=1`);
  await tab.title(/^Menu: Play/);
}

const goToRow = (tab, row) => tab.title(new RegExp(`^${row}`), () => tab.press('ArrowDown'));

async function choose(tab, row, next) {
  await goToRow(tab, row);
  await tab.press('Enter');
  return tab.title(next);
}

const fileOf = (tab, name) => tab.run((path) => {
  const { FS, ENV } = window.game;
  const whole = `${ENV.HOME}/.config/${path}`;
  return FS.analyzePath(whole).exists && FS.readFile(whole, { encoding: 'utf8' });
}, name);

const messageOf = (tab) => until('a message', () => tab.run(() =>
  !document.getElementById('cover').hidden && document.getElementById('message').innerText));

const middleOf = (tab, selector) => tab.run((which) => {
  const box = document.querySelector(which).getBoundingClientRect();
  return { x: box.left + box.width / 2, y: box.top + box.height / 2 };
}, selector);

inBrowser('a rally is played by keys, with sound, and its save and a setting outlast a reload', async (tab) => {
  await tab.prepare(() => {
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (to) {
      this.addEventListener('audioprocess', (event) =>
        (window.wasHeard ||= event.outputBuffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.01)));
      return connect.call(this, to);
    };
  });
  await openSquash(tab);
  assert.equal(await tab.run(() => game.SDL2.audioContext.state), 'suspended');
  await choose(tab, 'Menu: Play', /^Rookie 0-0/);
  const score = await tab.title(/^Rookie .*[1-9]/, () => tab.press('Space'));
  assert.ok(await tab.run(() => window.wasHeard));
  await tab.press('Escape');
  await choose(tab, 'Paused: Save', /^Menu: Play/);
  await choose(tab, 'Menu: Settings', /^Settings: Volume/);
  await goToRow(tab, 'Settings: Camera');
  await tab.press('ArrowRight');
  await tab.press('Escape');
  await tab.title(/^Menu: /);

  await openSquash(tab);
  assert.match(await fileOf(tab, 'tern-squash/settings.yaml'), /camera: close/);
  await choose(tab, 'Menu: Continue', /^(Rookie|Paused)/);
  assert.equal(await tab.title(/^Rookie/, () => tab.press('Escape')), score);
});

inBrowser('a second tab does not undo what the first has saved', async (tab, browser) => {
  await openSquash(tab);
  const other = await browser.newTab();
  await other.resize(WIDTH, HEIGHT);
  await openSquash(other);
  await choose(other, 'Menu: Play', /^Rookie/);
  await other.press('Escape');
  await choose(other, 'Paused: Save', /^Menu: Play/);
  await other.frames(5);

  await tab.send('Page.bringToFront');
  await choose(tab, 'Menu: Settings', /^Settings: Volume/);
  await tab.press('ArrowLeft');
  await tab.press('Escape');
  await openSquash(tab);
  assert.ok(await fileOf(tab, 'tern-squash/match.save'));
  assert.ok(await fileOf(tab, 'tern-squash/settings.yaml'));
});

inBrowser('a hidden tab pauses, and falls silent', async (tab, browser) => {
  await openSquash(tab);
  await choose(tab, 'Menu: Play', /^Rookie 0-0/);
  await (await browser.newTab()).send('Page.bringToFront');
  await until('silence', () => tab.run(() => document.hidden && game.SDL2.audioContext.state === 'suspended'));
  await tab.send('Page.bringToFront');
  await tab.title(/^Paused/);
  await until('sound', () => tab.run(() => game.SDL2.audioContext.state === 'running'));
});

inBrowser('the picture follows the size of the page, its pixels and fullscreen', async (tab) => {
  const hasPixels = (width, height) => until(`${width} by ${height} pixels`, () =>
    tab.run((w, h) => canvas.width === w && canvas.height === h, width, height));
  await openSquash(tab);
  await hasPixels(WIDTH, HEIGHT);
  await tab.resize(200, 240, 2);
  await hasPixels(400, 480);
  await tab.press('F11');
  await until('fullscreen', () => tab.run(() => !!document.fullscreenElement));
  await tab.press('F11');
  await until('a window', () => tab.run(() => !document.fullscreenElement));
});

inBrowser('a lost context comes back with the same picture', async (tab) => {
  await tab.go(`${site}/fresh/`);
  await tab.title(/^fresh/);
  // In the new game only the coins move, so the picture's corner with the score is still.
  const corner = async () => (await tab.send('Page.captureScreenshot',
    { clip: { x: 0, y: 0, width: 64, height: 24, scale: 1 } })).data;
  await tab.frames(60);
  const before = await corner();
  await tab.run(() => (window.loser = canvas.getContext('webgl2').getExtension('WEBGL_lose_context')).loseContext());
  await tab.frames(5);
  assert.notEqual(await corner(), before);
  await tab.run(() => loser.restoreContext());
  await until('the picture', async () => (await corner()) === before, 30);
});

inBrowser('squash is played by touch alone', async (tab) => {
  const tap = async (at) => {
    await tab.touch('touchStart', at);
    await tab.touch('touchEnd');
    await tab.frames(2);
  };
  await tab.resize(2 * WIDTH, 2 * HEIGHT);
  await tab.send('Emulation.setTouchEmulationEnabled', { enabled: true, maxTouchPoints: 5 });
  await openSquash(tab);
  const [stick, drive, pause] = await Promise.all(
    ['#stick', '#buttons :first-child', '#buttons :last-child'].map((control) => middleOf(tab, control)));
  await tap({ x: stick.x, y: stick.y + 40 });
  await tab.title(/^Menu: (?!Play)/);
  await tab.title(/^Menu: Play/, () => tap({ x: stick.x, y: stick.y - 40 }));
  await tab.screenshot('touch-menu.png');
  await tap({ x: 60, y: 100 }); // The first row itself.
  await tab.title(/^Rookie 0-0/);
  await tab.title(/^Rookie .*[1-9]/, () => tap(drive));
  await tab.screenshot('touch.png');
  await tap(pause);
  await tab.title(/^Paused/);
});

// No gamepad can be plugged in here, so the test stands in for the browser's list of them.
inBrowser('a gamepad works the menu', async (tab) => {
  await openSquash(tab);
  await tab.run(() => {
    window.pad = { id: 'Standard', index: 0, connected: true, mapping: 'standard', timestamp: 1,
      axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })) };
    navigator.getGamepads = () => [pad];
    dispatchEvent(Object.assign(new Event('gamepadconnected'), { gamepad: pad }));
  });
  const push = async (button) => {
    for (const value of [1, 0]) {
      await tab.frames(2);
      await tab.run((i, v) => (pad.timestamp++, (pad.buttons[i] = { pressed: !!v, value: v })), button, value);
    }
  };
  const [A, DOWN] = [0, 13];
  await push(DOWN);
  await tab.title(/^Menu: (?!Play)/);
  await push(A);
  await tab.title(/^(?!Menu)/);
});

inBrowser('quest takes a typed name, an input method and a paste, and locks the pointer', async (tab) => {
  await tab.go(`${site}/quest/`);
  await tab.title(/^Quest: /);
  await choose(tab, 'Quest: Name', /^Quest: Name/);
  for (let i = 0; i < 12; i++) await tab.press('Backspace');
  await tab.press('KeyJ');
  await tab.send('Input.imeSetComposition', { text: 'o', selectionStart: 1, selectionEnd: 1 });
  await tab.send('Input.insertText', { text: 'ö' });
  await tab.frames(2);
  await tab.send('Browser.grantPermissions', { permissions: ['clipboardReadWrite', 'clipboardSanitizedWrite'] });
  await tab.run(() => navigator.clipboard.writeText('rg'));
  await tab.press('KeyV', { modifiers: 2, text: undefined });
  await tab.press('Enter');
  await tab.press('ArrowUp');
  await choose(tab, 'Quest: Play', /^jörg in the courtyard, facing north/);

  await tab.click(WIDTH / 2, HEIGHT / 2);
  await until('the lock', () => tab.run(() => !!document.pointerLockElement));
  let x = WIDTH / 2;
  await tab.title(/facing (?!north)/, async () => {
    await tab.send('Input.dispatchMouseEvent', { type: 'mouseMoved', x: (x += 60), y: HEIGHT / 2 });
    await tab.frames(1);
  });
  await tab.run(() => document.exitPointerLock());
  await tab.title(/^Paused/);
  await choose(tab, 'Paused: Quit', /./);
  assert.match(await messageOf(tab), /Thank you/);
});

inBrowser('a bar shows how much has loaded', async (tab) => {
  await tab.send('Network.enable');
  await tab.send('Network.emulateNetworkConditions',
    { offline: false, latency: 0, downloadThroughput: 1e6, uploadThroughput: -1 });
  await tab.go(`${site}/squash/`);
  const share = () => tab.run(() => (progress.checkVisibility() ? progress.position : -1));
  const first = await until('the bar to start', async () => Math.max(await share(), 0));
  await tab.screenshot('loading.png');
  await until('the bar to grow', async () => (await share()) > first);
  await tab.title(/^Menu: Play/);
  assert.equal(await share(), -1);
  assert.equal(await tab.run(() => progress.position), 1);
});

inBrowser('a browser without WebGL 2 is told so', async (tab) => {
  await tab.go(`${site}/squash/`);
  assert.match(await messageOf(tab), /needs WebGL 2/);
}, { browserFlags: ['--disable-3d-apis'] });

inBrowser('a missing file, a page opened as a file and a wrong flag each get a message', async (tab) => {
  await tab.go(`file://${process.cwd()}/squash/index.html`);
  assert.match(await messageOf(tab), /on a web server/);
  await tab.go(`${site}/squash/?seed=many&record=ignored`);
  assert.match(await messageOf(tab), /--seed needs a whole number/);
  assert.deepEqual(await tab.run(() => game.arguments), ['--seed=many']);
  await tab.send('Network.enable');
  await tab.send('Network.setBlockedURLs', { urls: ['*.wasm'] });
  await tab.go(`${site}/squash/`);
  assert.match(await messageOf(tab), /game.wasm could not be loaded/);
  tab.complaints = [];
});

inBrowser('a game that fails after it has started says why', async (tab) => {
  await tab.go(`${site}/fresh/`);
  assert.match(await messageOf(tab), /has stopped.*nowhere/s);
  tab.complaints = [];
}, { flags: ['--frames=3', '--screenshot=/nowhere/a.png'] });

// Frames of exactly one tick each, which then stop, as for --frames. web.sh compares the pictures.
for (const [game, flags] of [['squash', ['--play=easy']], ['quest', []], ['fresh', []]]) {
  inBrowser(`${game} has its picture taken`, async (tab) => {
    await tab.resize(640, 360);
    await tab.prepare((ticks) => {
      const request = requestAnimationFrame;
      let frame = 0;
      window.requestAnimationFrame = (next) => {
        if (frame > ticks) window.isStill = true;
        // The last frame ends just short of another tick, so that it shows the last one in full.
        else request(() => next((frame++ + (frame > ticks ? 0.99 : 0)) * 1000 / 60));
      };
    }, 60);
    await tab.go(`${site}/${game}/?seed=1`);
    await until('the last frame', () => tab.run(() => window.isStill));
    await sleep(500);
    await tab.screenshot(`${game}.png`);
  }, { flags });
}

inBrowser('a browser and a native player finish a game through a relay', async (tab) => {
  const relay = start(`${process.env.INSTALLED}/tern-relay`, ['127.0.0.1:0']);
  let host;
  try {
    const [address] = await relay.says(/127[.\d]+:\d+/);
    host = start(`${process.env.INSTALLED}/tern-squash`, ['--headless', '--json', '--autopilot', '--games', '1',
      '--name', 'Ann', '--relay', address], { XDG_CONFIG_HOME: `${process.cwd()}/host-home` });
    const [, code] = await host.says(/--join (\S+)/);
    await tab.resize(WIDTH / 2, HEIGHT / 2);
    await tab.go(`${site}/squash/?relay=${address}&join=${code}&name=Bo`);
    await tab.title(/^Ann \d+-\d+ Bo/);
    await until('the game to end', () => host.exitCode !== null, 1200);
    await host.ended;
    assert.equal(host.exitCode, 0, host.said);
    assert.match(host.said, /"games_won": .*1/);
    console.log(host.said, await tab.title(/wins|Rematch/));
  } finally {
    host?.kill();
    relay.kill();
  }
}, { flags: ['--autopilot'] });
