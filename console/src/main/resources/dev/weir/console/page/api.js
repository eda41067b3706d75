// Calls the console's API. The token stays in this tab, and is never a cookie, so that no other
// site can make the browser send it.

const TOKEN = "weir-token";

export const session = {
  get token() {
    return sessionStorage.getItem(TOKEN);
  },
  signIn(token) {
    sessionStorage.setItem(TOKEN, token);
  },
  /** Drafts stay, for when the same person has signed in again. */
  forgetToken() {
    sessionStorage.removeItem(TOKEN);
  },
  signOut() {
    sessionStorage.clear();
  },
  /** The one scope that the address names, or "" for all of the token's. */
  scope: "",
};

export function get(route, parameters = {}, patienceMs = 30_000) {
  return call("GET", `${route}?${query({ scope: session.scope, ...parameters })}`, undefined, AbortSignal.timeout(patienceMs));
}

export function post(route, body) {
  return call("POST", route, JSON.stringify(body));
}

export function remove(route) {
  return call("DELETE", route);
}

export function query(parameters) {
  return new URLSearchParams(Object.entries(parameters).filter(([, value]) => value)).toString();
}

async function call(method, route, body, signal) {
  const { token } = session;
  const headers = { "x-api-key": token, "content-type": "application/json" };
  let reply;
  try {
    reply = await fetch(`api/${route}`, { method, headers, body, signal });
  } catch {
    throw new Error("Weir does not answer.");
  }
  if (reply.ok) return reply.json();
  const answer = await reply.json().catch(() => ({}));
  if (reply.status === 401 && token === session.token) dispatchEvent(new Event("weir-refused"));
  const cause = answer.error ?? `the answer was HTTP ${reply.status}`;
  throw Object.assign(new Error(`Refused: ${cause}.`), { status: reply.status, answer });
}
