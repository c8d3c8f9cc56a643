import { useEffect, useState } from "preact/hooks";

const STORAGE_KEY = "arbiter-token";

// A token in the address would end up in bookmarks and in links that are shared.
function takeToken(): string {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const given = fragment.get("token");
  if (given !== null) {
    sessionStorage.setItem(STORAGE_KEY, given);
    fragment.delete("token");
    history.replaceState(null, "", `#${fragment.toString()}`);
  }
  return sessionStorage.getItem(STORAGE_KEY) ?? "";
}

/** The token in what was pasted, which may be a whole address, as `arbiter up` prints it. */
export function tokenIn(pasted: string): string {
  const [, fragment] = pasted.trim().split("#");
  return new URLSearchParams(fragment).get("token") ?? pasted.trim();
}

/** The token of this tab, which is empty while signed out, and the way to replace it. */
export function useToken(): [string, (token: string) => void] {
  const [token, setToken] = useState(takeToken);
  useEffect(() => {
    const take = () => setToken(takeToken());
    addEventListener("hashchange", take);
    return () => removeEventListener("hashchange", take);
  }, []);
  const replace = (next: string) => {
    if (next) sessionStorage.setItem(STORAGE_KEY, next);
    else sessionStorage.removeItem(STORAGE_KEY);
    setToken(next);
  };
  return [token, replace];
}
