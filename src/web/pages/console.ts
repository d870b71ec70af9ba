import { Console } from "../console/console.js";

new Console(document.body).start();
