// Web storage that never throws: a browser may forbid it, and it can be full.

function guarded(area) {
  return {
    get(key) {
      try {
        return area().getItem(key);
      } catch {
        return null;
      }
    },
    /** Null removes the key. Returns whether it worked. */
    set(key, value) {
      try {
        if (value === null) area().removeItem(key);
        else area().setItem(key, value);
        return true;
      } catch {
        return false;
      }
    },
  };
}

export const inBrowser = guarded(() => localStorage);
export const inTab = guarded(() => sessionStorage);
