// Plays a whole game through NSwag's client, and prints what it read on the way.
using System.Text.Json;
using Trash;

if (args[0] == "--read")
{
    // Each line is the name of a class and an example of it.
    while (Console.ReadLine()?.Split(' ', 2) is [var name, var json])
        Console.WriteLine(JsonSerializer.Deserialize(json, Type.GetType($"Trash.{name}", true)).GetType().Name);
    return;
}

var http = new HttpClient();
var api = new Client(http) { BaseUrl = args[0] };

var created = await api.CreateGameAsync(null, new NewGame
{
    Players = [new NewPlayer { Name = "Ana" }],
    Seats = 2,
    Rules = new HouseRules { RowSize = 4, RowsToWin = 1 },
});
var joined = await api.JoinGameAsync(created.Game.Id, null, new NewPlayer { Name = "Bo" });
string[] tokens = [created.Seats.Single().Token, joined.Token];
Game game = joined.Game;

Task<Change> Play(int seat, Move move)
{
    http.DefaultRequestHeaders.Authorization = new("Bearer", tokens[seat]);
    return api.PlayMoveAsync(game.Id, null, null, move);
}

async Task<Problem> Refusal(int seat, Move move)
{
    try { await Play(seat, move); }
    catch (ApiException<Problem> refusal) { return refusal.Result; }
    throw new Exception("The move was accepted.");
}

Problem illegal = await Refusal(game.Turn.Seat, new Move { Type = "discard" });
var events = new List<GameEvent>();
while (game.Turn != null)
{
    Change change = await Play(game.Turn.Seat, game.Turn.LegalMoves.First());
    events.AddRange(change.Events);
    game = change.Game;
}
Problem late = await Refusal(0, new Move { Type = "auto" });
GameEvent finished = events.Single(one => one.Type == "game.finished");

int? winner = game.Winner;
IEnumerable<ICollection<string>> rows = game.Players.Select(player => player.Row);
Console.WriteLine(JsonSerializer.Serialize(new
{
    id = game.Id,
    winner,
    rows,
    chat = game.Chat,
    placed = events.Where(one => one.Type == "card.placed").Select(one => $"{one.Seat} {one.Card} {one.Slot}"),
    finished = $"{finished.Winner} {finished.Reason}",
    lastEvent = events.Last().Type,
    illegal = $"{illegal.Status} {illegal.Code} {illegal.LegalMoves.First().From}",
    late = late.Code,
}));
