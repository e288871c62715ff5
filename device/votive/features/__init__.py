"""Optional behaviour, as the Parts that `app/part_list.py` lists."""
