# For Traefik's file provider, such as /etc/traefik/blockfit.yml.
# Start the game with BLOCKFIT_PUBLIC_URL=https://example.org/games/blockfit/
# To give it a whole site instead, keep only the Host rule, drop the middleware, and use https://example.org/ there.

http:
  routers:
    blockfit:
      rule: Host(`example.org`) && (Path(`/games/blockfit`) || PathPrefix(`/games/blockfit/`))
      entryPoints: [websecure]
      middlewares: [blockfit-last-slash]
      service: blockfit
      tls: { certResolver: letsencrypt }
  middlewares:
    blockfit-last-slash:
      redirectRegex:
        regex: ^(https://[^/]+/games/blockfit)(\?.*)?$
        replacement: ${1}/${2}
  services:
    blockfit:
      loadBalancer:
        servers:
          - url: http://127.0.0.1:8000
