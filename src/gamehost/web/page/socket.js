// The connection to the table, which comes back by itself until the host says that it is over.

const LONGEST_RETRY = 4000, CHECK_EVERY = 20000, ANSWER_WITHIN = 2500, OPEN_WITHIN = 10000;

export class TableSocket {
  // `hello` gives the first message of each connection.
  constructor(hello, onMessage, onLost) {
    Object.assign(this, { hello, onMessage, onLost, socket: null, isWanted: false, failures: 0 });
    const check = () => document.hidden || this.check();
    for (const name of ["pageshow", "online", "focus"]) addEventListener(name, check);
    document.addEventListener("visibilitychange", check);
    addEventListener("pagehide", () => this.drop());
    setInterval(check, CHECK_EVERY);
  }

  open() {
    this.drop();
    this.isWanted = true;
    const socket = new WebSocket(new URL("socket", location).href.replace(/^http/, "ws"));
    this.socket = socket;
    this.expect(OPEN_WITHIN);
    socket.onopen = () => this.send(this.hello());
    socket.onclose = () => this.lose();
    socket.onmessage = (event) => {
      this.expect(null);
      this.failures = 0;
      this.onMessage(JSON.parse(event.data));
    };
  }

  close() {
    this.isWanted = false;
    this.drop();
  }

  // Nothing is kept for later: by then the position may be another.
  send(message) {
    const isOpen = this.socket?.readyState === WebSocket.OPEN;
    if (isOpen) this.socket.send(JSON.stringify(message));
    return isOpen;
  }

  // A phone that has slept may still take its dead connection for a live one.
  check() {
    if (!this.isWanted) return;
    if (!this.socket) this.open();
    else if (!this.timer && this.send({ type: "ping" })) this.expect(ANSWER_WITHIN);
  }

  expect(milliseconds, otherwise = () => this.lose()) {
    clearTimeout(this.timer);
    this.timer = milliseconds === null ? null : setTimeout(otherwise, milliseconds);
  }

  lose() {
    this.drop();
    this.onLost(this.failures);
    this.expect(Math.min(250 * (2 ** this.failures++ - 1), LONGEST_RETRY), () => this.open());
  }

  drop() {
    this.expect(null);
    if (!this.socket) return;
    this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.socket = null;
  }
}
