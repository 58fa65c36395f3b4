services:
  sitrep:
    build: .
    env_file: .env
    restart: unless-stopped
    stop_grace_period: 1m  # A stop waits for the computer to finish thinking.
    volumes: ["data:/data"]
volumes:
  data:
