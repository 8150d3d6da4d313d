"""The page of the site's owner, and moderation."""
