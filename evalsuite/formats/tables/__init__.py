"""Tables in any file format, as people save them."""
