services:
  rookery:
    build: .
    image: rookery
    restart: unless-stopped
    ports:
      # "8064:8064" lets other devices on the network in.
      - "127.0.0.1:8064:8064"
    volumes:
      - data:/data
    environment:
      ROOKERY_PRIVATE: "false"

volumes:
  data:
