"""The pages for playing together. BLOCKFIT_TOGETHER=off leaves them out of the site."""
