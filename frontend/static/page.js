/** Pages other than the game. */

import { enliven } from "./ui/documents.js";

enliven(document.body);
