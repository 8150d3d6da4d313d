/** Pages other than the game. */

import { enhance } from "./ui/panels/documents.js";

enhance(document.body);
