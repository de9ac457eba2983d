// The link to the server. It asks once, then only reads, and comes back by itself when it is lost.

const LONGEST_RETRY = 5000;
const SILENCE = 25000; // the server sends something more often than this

class Feed {
  /** `take` gets each message, and {type: "offline"} when the link is lost. */
  constructor(request, take) {
    this.request = request;
    this.take = take;
    this.delay = 0;
    this.open();
  }

  open() {
    const address = new URL("feed", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = (this.socket = new WebSocket(address));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => socket.send(JSON.stringify(this.request));
    socket.onclose = () => this.lost();
    socket.onmessage = ({ data }) => this.receive(JSON.parse(new TextDecoder().decode(data)));
    this.expect();
  }

  /** A browser does not notice by itself that a link has gone silent. */
  expect() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.lost(), SILENCE);
  }

  receive(message) {
    this.expect();
    // Any refusal may pass: a battle is made, a lock is lifted, a full server empties.
    if (message.type === "refused") this.retry();
    else if (message.type !== "alive") this.delay = 0;
    this.take(message);
  }

  lost() {
    this.retry();
    this.take({ type: "offline" });
  }

  /** At a time of its own, so that a crowd does not all come back at once. */
  retry() {
    this.close();
    this.delay = Math.min(LONGEST_RETRY, this.delay + 500);
    this.timer = setTimeout(() => this.open(), this.delay * (0.5 + Math.random()));
  }

  close() {
    clearTimeout(this.timer);
    this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
  }
}
