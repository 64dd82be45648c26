// Keeps the player's files, such as saves and settings, in the browser's IndexedDB.
//
// The game sees them as ordinary files in memory. Between frames, those that have changed are stored
// in one transaction. Only changes are written, so a second tab does not undo what the first saved.

const HOME = '/home/player';
const STORE = 'files';
const RETRY_MS = 10000;

function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function readAll(name) {
  const opening = indexedDB.open(`tern:${name}`);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: 'path' });
  const database = await outcome(opening);
  return { database, files: await outcome(database.transaction(STORE).objectStore(STORE).getAll()) };
}

// Each file below a folder, with a text that changes whenever the file does.
function stampsIn(FS, folder, stamps = new Map()) {
  for (const name of FS.readdir(folder).filter((name) => name !== '.' && name !== '..')) {
    const path = `${folder}/${name}`;
    const { mode, ino, size, mtime } = FS.lstat(path);
    if (FS.isDir(mode)) stampsIn(FS, path, stamps);
    else if (FS.isFile(mode)) stamps.set(path, `${ino} ${size} ${+mtime}`);
  }
  return stamps;
}

export async function openStorage(name, notify) {
  const complain = (error) =>
    notify(`This browser cannot keep saves and settings (${error?.message || error?.name}).`);
  const { database, files = [] } = (await readAll(name).catch(complain)) ?? {};
  let FS, stored;
  let busy = false;

  function store(stamps, changed) {
    const transaction = database.transaction(STORE, 'readwrite');
    for (const path of changed) {
      if (stamps.has(path)) transaction.objectStore(STORE).put({ path, bytes: FS.readFile(path) });
      else transaction.objectStore(STORE).delete(path);
    }
    transaction.commit?.();
    return new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  }

  // One transaction at a time, since a recording changes in every frame.
  async function keep() {
    if (!database || !FS || busy) return;
    const stamps = stampsIn(FS, HOME);
    const changed = [...new Set([...stamps.keys(), ...stored.keys()])]
      .filter((path) => stamps.get(path) !== stored.get(path));
    if (!changed.length) return;
    busy = true;
    try {
      await store(stamps, changed);
      stored = stamps;
    } catch (error) {
      complain(error);
      await new Promise((again) => setTimeout(again, RETRY_MS));
    }
    busy = false;
    keep();
  }

  function mount(fileSystem, environment) {
    FS = fileSystem;
    environment.HOME = HOME;
    FS.mkdirTree(HOME);
    for (const { path, bytes } of files) {
      FS.mkdirTree(path.slice(0, path.lastIndexOf('/')));
      FS.writeFile(path, bytes);
    }
    // As on a desktop, a file with a plain name goes to the current folder.
    FS.chdir(HOME);
    stored = stampsIn(FS, HOME);
  }

  return { mount, keep };
}
