name: The Commons Hub
# Lets editors add a source from the folder that the tutorial serves.
private_origins: ["http://127.0.0.1:8000"]
