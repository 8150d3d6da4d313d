/** The dot on the Friends link. Only the pages of someone who could have news load this. */

import { showNewsBadge } from "../features/friends/badge.js";

showNewsBadge();
