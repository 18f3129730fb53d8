"""Where Django writes a date by itself, as in the admin's lists, it does so as our own pages do."""
