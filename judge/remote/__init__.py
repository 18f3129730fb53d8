"""Workers that share no disk with the site. They fetch its files into a cache, and push those that they make."""
