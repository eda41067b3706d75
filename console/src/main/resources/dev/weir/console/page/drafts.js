// Notes that are not sent yet. Like the token, they stay in this tab, and go at a sign-out.

export class Drafts {
  #user;

  constructor(user) {
    this.#user = user;
  }

  get(key) {
    return sessionStorage.getItem(this.#nameOf(key)) ?? "";
  }

  set(key, text) {
    if (text) sessionStorage.setItem(this.#nameOf(key), text);
    else sessionStorage.removeItem(this.#nameOf(key));
  }

  #nameOf(key) {
    return `weir-note ${key} ${this.#user}`;
  }
}
