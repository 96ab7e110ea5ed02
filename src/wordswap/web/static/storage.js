// What the browser remembers. The pages also work where storage is full or switched off.

const FORMAT_VERSION = 1;

const storageKey = (name) => `wordswap:${FORMAT_VERSION}:${name}`;

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(storageKey(name)));
  } catch {
    return null;
  }
}

/** Returns whether the value was stored. */
export function remember(name, value) {
  try {
    localStorage.setItem(storageKey(name), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
