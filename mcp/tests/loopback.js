// Loaded before the reference server, which would listen on every address. It also prints the port.
import { Server } from "node:net";

const listen = Server.prototype.listen;
Server.prototype.listen = function (_port, callback) {
  this.once("listening", () => console.log(`ready url=http://127.0.0.1:${this.address().port}/mcp`));
  return listen.call(this, 0, "127.0.0.1", callback);
};
