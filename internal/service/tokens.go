package service

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"os"
	"strings"

	"routa/internal/core"
	"routa/internal/store"
)

// hashOf needs no salt or stretching: a token is 130 random bits. Comparing hashes also keeps
// the time that a comparison takes from saying anything of the token.
func hashOf(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// CreateToken makes an API token. Only its hash is kept, so the secret cannot be shown again.
func (s *Service) CreateToken(ctx context.Context, name string) (secret string, token *core.Token, err error) {
	if err := core.CheckSize("name", name, core.MaxTitleBytes); err != nil {
		return "", nil, err
	}
	secret = "routa_" + strings.ToLower(rand.Text())
	err = s.write(ctx, func(tx *store.Tx) error {
		token = &core.Token{Record: newRecord(tx, ""), Name: core.OneLine(name), Hash: hashOf(secret)}
		return store.Tokens.Insert(ctx, tx, token)
	})
	return secret, token, err
}

// Tokens lists the API tokens, without their secrets.
func (s *Service) Tokens(ctx context.Context) ([]*core.Token, error) {
	return store.Tokens.List(ctx, s.store.Reader, Filter{})
}

// RevokeToken makes a token worthless.
func (s *Service) RevokeToken(ctx context.Context, id string) error {
	return s.write(ctx, func(tx *store.Tx) error {
		if _, err := store.Tokens.Lock(ctx, tx, id); err != nil {
			return err
		}
		return store.Tokens.Delete(ctx, tx, id)
	})
}

// BearerToken returns the token in the value of an Authorization header, or "".
func BearerToken(authorization string) string {
	if scheme, token, _ := strings.Cut(authorization, " "); strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(token)
	}
	return ""
}

// Authenticate refuses a secret that is neither one of the user's API tokens nor ROUTA_TOKEN.
func (s *Service) Authenticate(ctx context.Context, secret string) error {
	if secret != "" {
		hash := hashOf(secret)
		if hash == hashOf(strings.TrimSpace(os.Getenv("ROUTA_TOKEN"))) {
			return nil
		}
		if tokens, err := store.Tokens.List(ctx, s.store.Reader, Filter{Hash: hash}); err != nil || len(tokens) > 0 {
			return err
		}
	}
	return core.Errorf(core.Unauthorized, "This needs an API token, sent as Authorization: Bearer TOKEN. Make one with: routa token")
}
