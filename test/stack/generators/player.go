// Plays a whole game through quicktype's structs, and prints what it read on the way.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func pointer[T any](value T) *T { return &value }

// post sends a body, and reads the reply as the type that its status should bring.
func post[Reply any](path, token string, body any, status int) (reply Reply) {
	text, err := json.Marshal(body)
	check(err)
	request, err := http.NewRequest("POST", os.Args[1]+path, bytes.NewReader(text))
	check(err)
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := http.DefaultClient.Do(request)
	check(err)
	defer response.Body.Close()
	if response.StatusCode != status {
		panic(path + " answered " + response.Status)
	}
	check(json.NewDecoder(response.Body).Decode(&reply))
	return reply
}

func main() {
	created := post[CreatedGame]("/v1/games", "", NewGame{
		Players: []NewPlayer{{Name: pointer("Ana")}, {Name: pointer("Bo")}},
		Rules:   &HouseRules{RowSize: pointer[int64](4), RowsToWin: pointer[int64](1)},
	}, 201)
	game := created.Game
	moves := "/v1/games/" + game.ID + "/moves"

	illegal := post[Problem](moves, created.Seats[game.Turn.Seat].Token, Move{Type: "discard"}, 409)
	var placed []string
	var finished, lastEvent string
	for game.Turn != nil {
		change := post[Change](moves, created.Seats[game.Turn.Seat].Token, game.Turn.LegalMoves[0], 200)
		for _, event := range change.Events {
			switch lastEvent = event.Type; event.Type {
			case "card.placed":
				placed = append(placed, fmt.Sprintf("%d %s %d", *event.Seat, *event.Card, *event.Slot))
			case "game.finished":
				finished = fmt.Sprintf("%d %s", *event.Winner, *event.Reason)
			}
		}
		game = change.Game
	}
	late := post[Problem](moves, created.Seats[0].Token, Move{Type: "auto"}, 409)

	check(json.NewEncoder(os.Stdout).Encode(map[string]any{
		"id":        game.ID,
		"winner":    game.Winner,
		"rows":      [][]*Card{game.Players[0].Row, game.Players[1].Row},
		"chat":      game.Chat,
		"placed":    placed,
		"finished":  finished,
		"lastEvent": lastEvent,
		"illegal":   fmt.Sprintf("%d %s %s", illegal.Status, illegal.Code, *illegal.LegalMoves[0].From),
		"late":      late.Code,
	}))
}
