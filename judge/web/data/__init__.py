"""What a contest keeps: the Django application with its tables, and the folder that holds them."""
