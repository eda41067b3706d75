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
  signOut() {
    sessionStorage.removeItem(TOKEN);
  },
  /** The one scope that is shown, or "" for all of the token's. */
  scope: "",
};

export function get(route, parameters = {}) {
  return call("GET", `${route}?${query({ scope: session.scope, ...parameters })}`);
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

async function call(method, route, body) {
  const headers = { "x-api-key": session.token, "content-type": "application/json" };
  let reply;
  try {
    reply = await fetch(`api/${route}`, { method, headers, body });
  } catch {
    throw new Error("Weir does not answer.");
  }
  const answer = await reply.json().catch(() => ({}));
  if (reply.ok) return answer;
  if (reply.status === 401) dispatchEvent(new Event("weir-refused"));
  const cause = answer.error ?? `the answer was HTTP ${reply.status}`;
  throw Object.assign(new Error(`Refused: ${cause}.`), { status: reply.status, answer });
}
