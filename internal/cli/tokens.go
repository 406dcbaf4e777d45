package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"routa/internal/core"
	"routa/internal/term"
)

func (a *app) tokenCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "token", Short: "Print a new API token; only its hash is kept", Args: cobra.NoArgs,
		Example: "  TOKEN=$(routa token --name ci)\n  curl -H \"Authorization: Bearer $TOKEN\" http://127.0.0.1:3210/api/workspaces",
	}
	name := c.Flags().String("name", "", "a `name` by which to find it again")
	list := &cobra.Command{Use: "list", Short: "List API tokens, without their secrets", Example: "  routa token list", Args: cobra.NoArgs}
	revoke := &cobra.Command{Use: "revoke ID", Short: "Make an API token worthless", Example: "  routa token revoke t6h3b2vq7wne"}
	c.AddCommand(
		a.databaseCommand(list, func(ctx context.Context, _ []string) error {
			tokens, err := a.svc.Tokens(ctx)
			if err != nil {
				return err
			}
			return showPage(a, "tokens", tokens, "", tableOf("ID CREATED NAME", func(t *core.Token) []string {
				return []string{t.ID, localTime(t.CreatedAt), term.Brief(cmp.Or(t.Name, "-"), 80)}
			}))
		}),
		a.deleteCommand(revoke, a.tokenIDs, func(ctx context.Context, id string) error { return a.svc.RevokeToken(ctx, id) }),
	)
	return a.databaseCommand(c, func(ctx context.Context, _ []string) error {
		if a.svc.Driver() == "memory" {
			return core.Errorf(core.Conflict, "A memory database ends with this command, so no server would know the token. Start the server with ROUTA_TOKEN set")
		}
		secret, token, err := a.svc.CreateToken(ctx, *name)
		if err != nil {
			return err
		}
		return a.show(object{"token": secret, "id": token.ID, "name": token.Name}, func() string { return secret + "\n" })
	})
}
