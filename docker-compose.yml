# "docker compose up" prints the first lesson's address, with its token.
services:
  lab:
    build: .
    # On Linux, set these to "id -u" and "id -g" if yours are not 1000.
    user: "${LAB_UID:-1000}:${LAB_GID:-1000}"
    init: true
    ports:
      - "127.0.0.1:8888:8888"
    volumes:
      - .:/lab # your work stays in this folder
